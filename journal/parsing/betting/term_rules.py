"""The phrases in which people state a bet's terms.

They capture `a` and `b`, the bettors; `x` and `y`, their stakes; and `each`, a stake for both.
"""

from enum import IntEnum, auto

from journal.parsing.lexing.rules import Rule, RuleSet
from journal.parsing.phrases import GAP, I_AM


class Term(IntEnum):
    """What a phrase says, beyond what it captures."""

    DETAIL = auto()
    # It names people, and says nothing of their sides.
    BETTORS = auto()
    # Whoever it names first says that it happens, unless the line says otherwise.
    FIRST_ON_YES = auto()
    # The same, and the line may not say otherwise: "I bet Ana".
    BETS = auto()
    # `a` says that the claim, which follows, happens.
    HOLDS = auto()
    # `a` pays `b` if it happens, or if not.
    PAYS_IF = auto()
    PAYS_IF_NOT = auto()
    LAYS_ODDS = auto()
    SMALL_PRINT = auto()


_ONE_WORD = "(i|me|he|she|him|her|you|MENTION|(my|our) TERM NAME?|NAME|TERM)"
_WHO = f"({_ONE_WORD}|(dr .?|NAME) NAME|NAME HYPHEN NAME)"
_A, _B = f"a={_WHO}", f"b={_WHO}"
# With nothing more required after it, a second capitalised word may be the claim's first.
_LAST_B = f"(b={_ONE_WORD}|{_B} [that|BREAK|$|on])"
_AS, _BS = f"(a=(my|his|her)|{_A} 's)", f"(b=(my|his|your)|{_B} 's)"
_SEVERAL = "(NAME ((,|and) NAME)* ,? and NAME)"
_COUNT = "(a|an|SMALL)"
_PLAIN_STAKE = (
    f"(MONEY|SMALL p|(usd|eur|gbp) NUMBER|({_COUNT} (TERM|HYPHEN)?)? THING (of TERM)?|a six HYPHEN "
    "pack)"
)
_STAKE = f"({_PLAIN_STAKE}|NUMBER)"
_OTHER_THING = f"({_COUNT} (HYPHEN? TERM) (HYPHEN? TERM)? (of TERM)?)"
_BET = "(('ll|'ve|'m|'s|have|has|just|is)? (bet|bets|betting|wager~))"
_VERSUS = "(v|vs .?|versus|against|to)"
_RISKS = "((put|puts) up?|risk~|stake~|'s? in for|:)"
_ENDS = "[BREAK|$|and|but]"
_SAYS = "(say~|said|think~|reckon~)"
_VERB = "(will|does|do|is|can)"
_DENIED = "(NEGATION|will not)"
_SIDE = (
    f"(yes=(yes|for|the? over=over)|no=(no|not|against|otherwise|the? over=under)"
    f"|differs=(no (way|chance)|disagree~|the other side?)"
    f"|(PRONOUN (echo={_VERB}|denial={_DENIED}) be?))"
)
_PAYS = f"{_A} ('ll|will)? (pay~|owe~|give~|buy~) {_B} x={_STAKE}"
_IF_NOT = f"(otherwise|if not|if PRONOUN {_DENIED})"

TERMS = RuleSet(
    Rule(
        "bets someone",
        Term.BETS,
        f"({_A} {_BET}|bet|betting|wagered) ({_B} ,? (each={_PLAIN_STAKE} (on (it|that))?"
        f"|each=(NUMBER|{_OTHER_THING}) [that|BREAK|PRONOUN|the|at|on]|pair=MONEY_PAIR"
        f"|(my|his|her)? x={_STAKE} (to|against) owner=(my|his|her|NAME 's) y={_STAKE})|b=me"
        "|b=NAME "
        "[BREAK|that|at|PRONOUN|the|$])",
        "I bet Ana €10 ¦ Ben bets me a back rub that ¦ bet Jo $5 to $15",
        "I bet it rains",
    ),
    Rule(
        "bets several",
        Term.BETS,
        f"(a=i bet|bet) b={_SEVERAL} [{_STAKE}]",
        "I bet Tom, Dave and Jess $5",
    ),
    Rule(
        "bets", Term.FIRST_ON_YES, f"((a=i {_BET})|wagered|a=NAME bets) [{_STAKE}|with]", "I bet $5"
    ),
    Rule(
        "with someone",
        Term.FIRST_ON_YES,
        f"(with|w /?|v|vs|against) ({_LAST_B}|b={_SEVERAL}) [!'s]",
        "with Ben ¦ against Tom and Jess",
        "with Ben's car",
    ),
    Rule(
        "took it",
        Term.FIRST_ON_YES,
        f"and? {_B} (took (it|the bet)|'s (on|in|taken me up on it)|accepted) [BREAK|$]",
        "Omar took it",
    ),
    Rule(
        "two people",
        Term.BETTORS,
        f"between? {_A} (and|v|vs|against) {_B} ((have|bet) a?|[BREAK|$])",
        "Ana and Ben bet ¦ me against Lena,",
    ),
    Rule(
        "bets against",
        Term.BETTORS,
        f"a=i {_BET} against {_LAST_B}",
        "I bet against Priya that",
    ),
    Rule("took a bet", Term.BETTORS, f"i? took {_B} 's bet", "Took Al's bet"),
    Rule(
        "two stakes",
        Term.FIRST_ON_YES,
        f"({_AS}|{_A} ({_RISKS}|{_BET} (my|his|her))) x={_STAKE} ,? {_VERSUS} ({_BS}|{_B}) "
        f"y={_STAKE}"
        f"|{_AS} pair=MONEY_PAIR",
        "my $100 v Ben's $20 ¦ Vince put up $100 against my $25",
    ),
    Rule(
        "two stakes with no owners",
        Term.DETAIL,
        f"loose={_PLAIN_STAKE} {_VERSUS} y={_PLAIN_STAKE}",
        "$10 vs $40",
    ),
    Rule(
        "one person's stake",
        Term.DETAIL,
        f"(a=(my|his|her)|a=(i|me|he|she|NAME) only? ({_RISKS}|'s)|a=(me|NAME)) x=MONEY "
        f"(on? (yes=(yes|for)|no=(no|against)))? {_ENDS}",
        "he risks €15, ¦ Derek $25 no",
    ),
    Rule(
        "a side and its stake",
        Term.DETAIL,
        "a=(i|me|he|she|NAME) take~? (yes=yes|no=no) for? x=MONEY",
        "Me yes £30 ¦ he takes no for £8",
    ),
    Rule(
        "a stake for both",
        Term.DETAIL,
        f"(so? (we|i) 've? (put|bet|have|got)|have|got|had|made|for|on)? a? each={_PLAIN_STAKE} "
        "(each|a side|apiece|called=bet going?|called=says|riding? on it|on [with])*",
        "$10 each ¦ a fiver on it ¦ £50 says",
    ),
    Rule(
        "a bare stake",
        Term.DETAIL,
        f"each=NUMBER (each|called=says)|each={_OTHER_THING} (called=says|[with])",
        "10 each ¦ a back rub says",
    ),
    Rule(
        "the loser pays",
        Term.DETAIL,
        "the? called=(loser (pays|buys|owes)|winner gets) "
        f"(each={_STAKE}|each=(TERM TERM?) {_ENDS})",
        "loser buys dinner",
    ),
    Rule(
        "the loser donates",
        Term.SMALL_PRINT,
        "called=loser (donates|gives) each=MONEY to (!BREAK)+",
        "Loser donates $100 to the food bank",
    ),
    Rule(
        "odds",
        Term.DETAIL,
        "(at|odds of?)? (odds=ODDS odds? (way=(against|on) [that|BREAK|$|with])?|at "
        "american=SIGNED)",
        "at 3 to 1 against that ¦ at +250",
    ),
    Rule(
        "gives odds",
        Term.LAYS_ODDS,
        f"({_A} (offer='ll|'m|is)?)? (give~|gave|lay~) {_B} odds=ODDS "
        f"(on (my|his|her)? y={_STAKE})?",
        "Ben gives me 3 to 1 ¦ I'll give Marco 3 to 1 on $10",
    ),
    Rule(
        "has someone",
        Term.FIRST_ON_YES,
        f"a=i have b=NAME for each={_STAKE}",
        "I have Tom for $10",
    ),
    Rule(
        "takes a side",
        Term.DETAIL,
        f"(and|but)? {_A} ('m|'s|is)? ({_SAYS}|on|take~|has|have)? :? {_SIDE} {_ENDS}"
        f"|(and|but)? a=i differs=(don't|dont) {_ENDS}",
        "I say no ¦ he says they will ¦ I take the under",
        "I say no one comes",
    ),
    Rule(
        "the claim again, in short",
        Term.DETAIL,
        f"[MONEY|THING] (it|they|we) (echo={_VERB}|denial={_DENIED}) [STOP|$]",
        "bet Raj a fiver they will",
    ),
    Rule(
        "says the claim",
        Term.HOLDS,
        f"{_A} (('m)? {_SAYS}|wins if) that? [!BREAK]",
        "Pat says the bypass opens",
    ),
    Rule(
        "pays if", Term.PAYS_IF, f"(if PRONOUN {_VERB} ,?)? then? {_PAYS} if?", "Al owes me $9 if"
    ),
    Rule(
        "pays if not",
        Term.PAYS_IF_NOT,
        f"[!^] (and|but)? ({_IF_NOT} ,? {_PAYS}|{_PAYS} ({_IF_NOT}|if terms=(!BREAK)+) [.? $])",
        "X, otherwise I owe him $5 ¦ X, she owes me $25 if it opens",
    ),
    Rule(
        "it is a bet",
        Term.DETAIL,
        "((i? (made|had|got|agreed))? a? (new|side|friendly)? called=(bet|wager) is?|at? "
        "called=(evens|even (money|odds))"
        "|just? called=shook (on it|hands)?)",
        "Friendly wager ¦ at evens",
    ),
    Rule(
        "won or lost",
        Term.FIRST_ON_YES,
        f"[^] i? (won=won each={_STAKE} (off|from)|lost=lost each={_STAKE} to) {_LAST_B}",
        "Won $5 off Jen ¦ I lost a pint to Reg",
    ),
    Rule(
        "who won",
        Term.DETAIL,
        "and? (winner=(i|he|she) won|loser=(i|he|she) lost) [BREAK* $]",
        "and he lost ¦ (I won)",
        "he lost his keys",
    ),
    Rule(
        "double or nothing", Term.DETAIL, "doubles=(double or (nothing|quits))", "double or quits"
    ),
    Rule(
        "when it was made",
        Term.DETAIL,
        f"[^] on? made=(yesterday|last (WEEKDAY|week)|{GAP} ago|DATE) [,? {_WHO}? {_BET}]",
        "Yesterday I bet",
    ),
    Rule("an opening word", Term.DETAIL, "[^] (FILLER|so)+", "omg bet Kay"),
    Rule(
        "the arbiter",
        Term.DETAIL,
        f"arbiter=NAME (decides|judges|is the arbiter) {_ENDS}|arbiter :? arbiter={_WHO}",
        "Ana decides ¦ arbiter: Ana",
    ),
    Rule(
        "conditions",
        Term.DETAIL,
        "terms : terms=(!$)+|terms=((void|no bet|bet is off) if (!BREAK)+)",
        "void if we cancel ¦ terms: cash only",
    ),
    Rule(
        "a forecast",
        Term.DETAIL,
        f"[BREAK] {I_AM}? about? belief=PERCENT (sure|chance)? [CLOSE? $]",
        "it rains, 70%",
        "growth is under 2.2%",
    ),
)
# A condition ahead of the terms, and the words that lead from the terms to the claim.
CONDITIONS = RuleSet(
    Rule(
        "if, and then a bet", 0, f"if (!,)+ , [a=i {_BET}]", "If Sam runs, I bet him", "If Sam runs"
    )
)
LINKS = RuleSet(
    Rule("that", 0, "that|says", "that it rains"),
    Rule("on", 1, "(on|over|about)? (whether|if)|on|about", "on whether it rains ¦ on the derby"),
)
# What shows a line to be about a bet that the writer knows of, wherever in it the words are.
SIGNS = RuleSet(
    Rule(
        "a bet for a stake",
        1,
        f"(bet|bets|betting|wagered) {_WHO} ({_STAKE}|MONEY_PAIR)",
        "so I bet Dale $30",
        "he loses his $10 bet",
    ),
    Rule(
        "words of betting",
        0,
        "(bet|bets|betting) (me|with|against|NAME)|wager~|shook|loser|my MONEY [BREAK|$|v|against]"
        "|(owe~|won|lost) (me|NAME)? "
        f"{_PLAIN_STAKE}|{_PLAIN_STAKE} (says|each|apiece|with NAME)|(give~|gave|lay~) NAME ODDS",
        "Bet Len he can't ¦ Barry owes me a tenner",
        "I bet it rains",
    ),
)
OVER_UNDER = RuleSet(Rule("over/under", 0, "the? (over (/|HYPHEN|or) under|o / u) of?", "o/u 45.5"))
