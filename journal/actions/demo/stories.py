"""The demo's recent weeks, entered through the same actions that a person would use."""

import random
from datetime import timedelta

from journal.actions.betting import agreed_bets, answering, offers, settling
from journal.actions.betting.offers import Offer
from journal.actions.friends import contests
from journal.actions.journal import Journal
from journal.actions.practice.practising import deal
from journal.actions.questions import recording, resolving
from journal.model.betting.bet import Status
from journal.model.keys import new_key
from journal.model.practice.answers import picked
from journal.model.text import ME
from journal.store.practice import practice_answers

_DAY = timedelta(days=1)
_CONTEST = (
    ("It snows in town before December", "no"), ("Ben finishes the half marathon", "yes"),
    ("The bakery on Mill Lane reopens", "no"), ("We all make it to the quiz final", "no"),
    ("Ana's band plays a paid gig", "yes"), ("The roadworks end on schedule", "no"),
    ("Someone in this chat gets a dog", "yes"), ("Sam moves flat", ""),
)  # fmt: skip
_REPLIES = (
    (99, ME, "20 85 60 45 70 30 25 50"),
    (98, "Ana", "1. 10 2. 90 3. 35 4. 30 5. 90 6. 10 7. 40 8. 60"),
    (96, "Ben", "ok! 35, 99, 70, 60, skip, 5, 20, 30"),
    (95, "Sam", "50 60 90 80 40 0 10 95"),
    (88, "Dev", "sorry I'm late: 1. 5 2. 95 3. 20"),
)


def tell(journal: Journal, rng: random.Random) -> None:
    story = _Story(journal)
    _contest(story)
    _settled_stories(story)
    _practice(story, rng)
    _open_stories(story)
    story.journal.close()


class _Story:
    """Runs actions on the journal with the clock set back by some days."""

    def __init__(self, journal: Journal) -> None:
        self._today, self._ago, self.question_id = journal.now(), 0, 0
        self.journal = Journal(journal.path, lambda: self._today - _DAY * self._ago)

    def go_back(self, days: int) -> None:
        self._ago = days

    def add(self, days_ago: int, line: str, note: str = "", **others: str) -> None:
        self._ago = days_ago
        self.question_id = recording.add(self.journal, line, note=note).value.id
        if others:
            recording.update_together(self.journal, self.question_id, list(others.items()))

    def update(self, days_ago: int, belief: str, note: str) -> None:
        self._ago = days_ago
        recording.update(self.journal, self.question_id, belief, note=note)

    def bet(self, offer: Offer, status: Status | None = "accepted") -> None:
        made = offers.offer(self.journal, self.question_id, offer).value.bet
        if status:
            answering.answer(self.journal, made.id, status)

    def resolve(self, days_ago: int, answer: str, lesson: str = "") -> None:
        self._ago = days_ago
        resolving.resolve(self.journal, self.question_id, answer, lesson=lesson)


def _contest(story: _Story) -> None:
    story.go_back(100)
    claims, outcomes = zip(*_CONTEST, strict=True)
    sheet = contests.create(
        story.journal, "Autumn guesses", "\n".join(claims), "1w", "4 months"
    ).value
    for days_ago, who, reply in _REPLIES:
        story.go_back(days_ago)
        items = contests.read(sheet, who, reply, story.journal.now()).items
        contests.enter(story.journal, sheet.contest.name, who, items)
    for question, outcome in zip(sheet.questions.values(), outcomes, strict=True):
        if outcome:
            story.question_id = question.id
            story.resolve(41, outcome)


def _practice(story: _Story, rng: random.Random) -> None:
    journal = story.journal
    for days_ago, too_sure_by in ((30, 0.22), (16, 0.12), (5, 0.04)):
        story.go_back(days_ago)
        answers, round_key = [], new_key()
        for quiz in deal(journal, rng=rng):
            confidence = rng.choice((0.6, 0.7, 0.8, 0.9))
            is_wrong = rng.random() > confidence - too_sure_by
            place = int(quiz.truth) ^ is_wrong
            answers.append(picked(quiz, place, confidence, round_key, journal.now()))
        with journal.writing() as writer:
            practice_answers.save(writer, answers)


def _settled_stories(story: _Story) -> None:
    story.add(90, "The ferry runs on New Year's Eve: 100% #town due 50d", "It always has.")
    story.bet(Offer(to=ME, stake="100"), "declined")
    story.resolve(40, "no", "“It always has” is worth 95%, not 100%.")
    story.add(70, "Who wins the autumn quiz? | Red 35% | Blue 60% #town", Ana="Red 55% | Blue 40%")
    story.bet(Offer(to="Ana", option="Blue", stake="1", unit="coffee"))
    story.resolve(35, "Blue")
    story.add(60, "Millbrook beat Northgate: 70% #sport due 4w", Sam="30%", Ben="55%")
    story.bet(Offer(to="Sam", unit="€"))
    story.resolve(32, "yes")
    settling.settle(story.journal, "Sam", "4")
    story.add(45, "The puppy is house-trained in a month: 80% #home", Ben="40%")
    story.bet(Offer(to="Ben", limit="25", unit="€"))
    story.bet(Offer(to=ME))
    story.resolve(14, "no")
    story.add(30, "The open-air concert sells out: 60% #town")
    story.resolve(12, "void")
    cow = "Weight of the cow at the fair: 1100..1250..1500 lb 80% #town"
    story.add(20, cow, Ana="1200..1380..1450", Ben="1300..1400..1600", Sam="1350..1390..1420")
    guesses = ["me=1250", "Ana=1380", "Ben=1400", "Sam=1200"]
    agreed_bets.add_pot(story.journal, agreed_bets.TypedPot(story.question_id, "€2", guesses))
    story.resolve(10, "1272")


def _open_stories(story: _Story) -> None:
    story.add(25, "The referendum fails: 100% @Sam #town due 25d", "Sam: “I'd stake anything.”")
    story.bet(Offer(to="Sam", stake="1", unit="€"), "declined")
    story.add(28, "I run 5 km in under 25 minutes: 35% #health due 27d")
    story.add(
        52, "The flat sale closes on time: 60% #home due 50d", Ana="70%", Ben="45%", Sam="55%"
    )
    story.update(35, "65%", "The buyer's mortgage is agreed.")
    story.update(21, "80%", "The survey came back clean.")
    story.bet(Offer(to="Ben", unit="€"))
    story.add(9, "Where does the book club meet? | Pub 50% | Library 30% | Park 15% #home due 3w")
    story.add(8, "Snow on my birthday: 1 in 20 due 10w", Ana="10%")
    story.add(6, "The new café is still open in a year: 55% #town", Ana="75%", Sam="20%")
    story.bet(Offer(by="Ana", to="Sam", stake="2", unit="coffee"), None)
    story.add(4, "Cost of the kitchen: 8000..9500..12000 € #home due 4 months")
    story.add(2, "The passport arrives before the trip: 97% #home due 5w")
    story.add(3, "I swim at least twice: 60% #health every week")
    story.add(2, "The new bathroom is finished: in 3-6 weeks #home")
    story.add(2, "Our rent goes up by June: my €30 v Ben's €10, Ana decides #home")
    story.add(1, "Sam bets me a beer that the night bus is back by Easter #town")
    story.add(1, "The draft is done by next week 70% #work")
