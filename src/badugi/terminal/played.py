"""What the coach has observed in the deals of `badugi play`. Each deal is graded only once."""

from contextlib import suppress

from badugi.coach.graded_deals import decode_grades, encode_grades, grade_deal, grader
from badugi.coach.leaks import ObservedDeal
from badugi.store import deals, grades
from badugi.store.database import Store, StoreError, data_folder
from badugi.store.grades import GradeBook, StoredGrades
from badugi.terminal.review import with_progress


def observe_played(most: int) -> list[ObservedDeal]:
    """The latest deals, in the order of play. Damaged ones are left out."""
    book, observed = GradeBook(deals.TERMINAL, None, grader()), []
    with Store(data_folder()) as store:
        stored = grades.of_latest(store, book, deals.Filter(), most)
        for key, data in with_progress(reversed(stored.items()), len(stored)):
            with suppress(StoreError):
                if record := deals.find(store, book.owner, key):
                    graded = decode_grades(data)
                    if graded is None:
                        graded = grade_deal(record)
                        row = StoredGrades(key, len(graded.mistakes), encode_grades(graded))
                        grades.save(store, book, [row])  # if that fails, it is done again next time
                    observed.append(ObservedDeal(record.id, graded.time, graded.observations))
    return observed
