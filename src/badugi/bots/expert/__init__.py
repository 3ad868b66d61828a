"""The bot for every table: it reads each opponent's range, and plays its own in balance.

Its strategy says, for every kind of hand at once, how often it takes each action. That one
function does two jobs: it chooses the bot's action, and by Bayes' rule it narrows the range of
whoever acts. Habits seen in earlier deals temper that. `policy` offers the strategy to others.
"""

from badugi.bots.expert.bot import ExpertBot

__all__ = ["ExpertBot"]
