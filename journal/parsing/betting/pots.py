"""Reading a line into a pot's form."""

from journal.model.errors import Fix, JournalError
from journal.parsing.betting.slip import PotForm
from journal.parsing.lexing.rules import Rule, RuleSet
from journal.parsing.lexing.tokens import text_of, trimmed
from journal.parsing.line_ends import Line
from journal.parsing.result import Reading

POTS = RuleSet(
    Rule(
        "a pot",
        0,
        "(pot|sweep|sweepstake~|closest guess) (wins|of)?|pool [:|,|MONEY]",
        "closest guess wins $10",
        "the pool opens",
    )
)
GUESSES = RuleSet(
    Rule(
        "a guess",
        0,
        "[BREAK] who=(me|NAME) (:|=)? guess=((AMOUNT|DATE|NAME) TERM?) [BREAK|$]",
        "weight, me 7.5 lb, Jess 8 lb",
    )
)


def read_pot(line: Line) -> Reading | None:
    """Return a pot's form, filled in as far as it goes, or None if the line is not about a pot."""
    tokens = line.tokens
    pot = next(iter(POTS.find(tokens)), None)
    guesses = GUESSES.find(tokens)
    stakes = [token for token in tokens if token.has("MONEY")]
    if pot is None or not (stakes or guesses):
        return None
    start = 0 if pot.start else pot.end
    end = guesses[0].start if guesses and guesses[0].start >= pot.end else len(tokens)
    claim = trimmed(tokens[start:end], ("BREAK", "MONEY", "each", "on"), (*",:;", "DASH"))
    named = [f"{guess.text('who')}={guess.text('guess')}" for guess in guesses]
    form = PotForm(text_of(claim), text_of(stakes[:1]), named)
    problem = JournalError("That looks like a pot.", Fix.MAKE_POT, form.arguments())
    return Reading(None, problem, line.highlights, [], pot=form)
