"""A first bot. In this folder: badugi match my_bot:MyBot caller"""

import badugi as bg


class MyBot:
    def act(self, view):
        options = view.options
        if options.drawing:
            return bg.Draw(bg.usual_discard(view.hand, view.draws_left))

        best = bg.evaluate(view.hand)
        is_badugi = best.size == 4
        is_good_draw = best.size == 3 and best.ranks[0] < 8 and view.draws_left > 0
        if is_badugi and options.raise_to and (not options.call or best.ranks[0] < 8):
            return bg.Raise(to=options.raise_to[0])
        if is_badugi or is_good_draw or options.call <= view.pot / 6:
            return options.check_or_call
        return bg.Fold()
