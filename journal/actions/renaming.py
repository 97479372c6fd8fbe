"""Renaming a person, or merging two."""

from dataclasses import replace

from journal.actions.browse import known_person
from journal.actions.journal import Done, Journal
from journal.model.archive import changed
from journal.model.bet import Side
from journal.model.errors import JournalError
from journal.model.text import ME, clean_name, count, fold


def rename(journal: Journal, old_name: str, new_name: str) -> Done[str]:
    with journal.writing() as writer:
        old, new, now = known_person(writer, old_name), clean_name(new_name), journal.now()
        if old == ME:
            raise JournalError("You are always “me”; rename the other person to me to merge them.")
        merging = fold(new) != fold(old) and fold(new) in map(fold, writer.people())
        if merging:
            new = writer.spelling(new)
        else:
            writer.respell(new)

        def renamed(name: str) -> str:
            return new if name == old else name

        def moved(side: Side) -> Side:
            return replace(side, who=new) if side.who == old else side

        writer.save_questions(
            (
                q,
                replace(
                    q, forecasts=tuple(changed(f, now, who=renamed(f.who)) for f in q.forecasts)
                ),
            )
            for q in writer.questions_by(old)
        )
        theirs = writer.ledger().involving(old)
        bets = [
            changed(w.bet, now, yes=moved(w.bet.yes), no=moved(w.bet.no)) for w in theirs.wagers
        ]
        writer.save_bets(bets)
        writer.save_payments(
            changed(p, now, payer=renamed(p.payer), payee=renamed(p.payee)) for p in theirs.payments
        )
        if fold(new) != fold(old):
            writer.forget_person(old)
        message = f"Merged {old} into {new}." if merging else f"Renamed {old} to {new}."
        if moot := sum(bet.status == "accepted" and bet.yes.who == bet.no.who for bet in bets):
            message += f" Nothing is owed any more on the {count(moot, 'bet')} between them."
        return journal.done(writer, new, message)
