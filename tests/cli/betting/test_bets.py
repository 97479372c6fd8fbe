import pytest

from tests.support import content, near


@pytest.fixture
def agreed(cli):
    cli("add", "Northgate win: 99% due 2031-05-01")
    cli("bet", "offer", 1, "--to", "Sam", "--says", "67%", "--limit", 25, "--unit", "$")
    return cli("bet", "accept", 1)


def owed(cli):
    return [tuple(debt.values()) for debt in cli("ledger")]


def test_terms_are_stated_in_words(agreed):
    assert (agreed["yes"]["stake"], agreed["no"]["stake"], agreed["price"]) == (13.28, 2.72, 0.83)
    assert agreed["terms"] == (
        "If “Northgate win” happens, Sam pays me $2.72. If not, I pay Sam $13.28. "
        "Decided by Thu 1 May 2031. If the question is void, nobody pays."
    )


def test_the_ledger_follows_outcomes_and_payments(cli, agreed):
    assert owed(cli) == []
    assert "$13.28" in cli.text("ledger")
    cli("resolve", 1, "no")
    assert owed(cli) == [("me", "Sam", 13.28, "$")]
    assert "more than the $13.28" in cli.refusal("settle", "Sam", 14)
    assert cli("settle", "sam", "3.28")[0]["amount"] == 10
    cli("resolve", 1, "yes")
    assert owed(cli) == [("Sam", "me", 6, "$")]
    cli("resolve", 1, "void")
    assert (owed(cli), cli("bet", "list")[0]["result"]) == ([("Sam", "me", 3.28, "$")], "void")
    assert cli("settle", "Sam") == []
    assert len(cli("people", "show", "Sam")["payments"]) == 2


def test_units_are_kept_apart_and_friends_can_settle_between_them(cli):
    cli("add", "It snows: 75% @Ana")
    for number, unit in enumerate(("coffee", "€", "Coffee"), 1):
        cli("bet", "offer", 1, "--from", "Ana", "--to", "Ben", "--stake", 3, "--unit", unit)
        cli("bet", "accept", number)
    cli("resolve", 1, "yes")
    assert owed(cli) == [("Ben", "Ana", 1, "€"), ("Ben", "Ana", 2, "coffee")]
    assert "name the unit" in cli.refusal("settle", "Ben", 1, "--with", "Ana")
    assert len(cli("settle", "Ben", "--with", "Ana", "--unit", "€")) == 1
    assert "Nothing is owed any more" in cli.text("people", "rename", "Ben", "ana")
    assert owed(cli) == []


def test_an_accepted_bet_survives_edits_and_blocks_deletion(cli, agreed):
    cli("update", 1, "5%")
    assert "keep the terms" in cli.text("edit", 1, "--claim", "Northgate lose", "--due", "2w")
    assert cli("bet", "list")[0] == agreed
    assert "accepted bet" in cli.refusal("delete", 1)
    cli("resolve", 1, "void")
    assert "with 1 bet" in cli.text("delete", 1)


def test_an_amount_may_carry_its_symbol(cli):
    cli("add", "It snows: 50%")
    assert cli("bet", "offer", 1, "--to", "Sam", "--stake", "€5")["unit"] == "€"
    cli("bet", "accept", 1)
    cli("resolve", 1, "yes")
    assert "Nothing is owed in $" in cli.refusal("settle", "Sam", "$2")
    assert cli("settle", "Sam", "2€")[0]["amount"] == 3


def test_a_refusal_is_evidence(cli):
    cli("add", "The referendum fails: 100% @Sam")
    bet = cli("bet", "offer", 1, "--to", "Sam", "--stake", 1)
    assert (bet["yes"]["who"], bet["yes"]["stake"], bet["no"]["stake"]) == ("Sam", 100, 1)
    assert cli("bet", "decline", 1)["reveals"] == {"who": "Sam", "below": near(0.9901, 4)}
    assert "below 99.01%" in cli.text("people", "show", "Sam")
    assert "below 99.01%" in cli.text("score", "--who", "Sam")
    cli("add", "It floods: 10% @Sam")
    cli("bet", "offer", 2)
    assert cli("bet", "decline", 2)["reveals"] == {"who": "Sam", "above": 0.1}
    assert len(cli("score", "--who", "Sam")["certain"]["refusals"]) == 1


def test_hypothetical_bets_have_a_total_but_no_debt(cli):
    cli("add", "It works: 80%")
    assert cli("bet", "offer", 1)["hypothetical"]
    cli("bet", "accept", 1)
    cli("resolve", 1, "yes")
    assert (cli("bet", "list")[0]["result"], owed(cli)) == ("won", [])
    assert "+2.50 points" in cli.text("bet", "list")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("bet offer 2 --stake 0", "above zero"),
        ("bet offer 2 --stake -5", "above zero"),
        ("bet offer 2 --stake 0.001", "rounds to nothing"),
        ("bet offer 2 --stake 1e999", "is over"),
        ("bet offer 2 --to Ana --limit 5", "both people"),
        ("bet offer 2 --to Ana --says 20% --limit 5 --price 50%", "leave those out"),
        ("bet offer 2 --to Ana --says 60%", "nothing to bet on"),
        ("bet offer 1", "resolved"),
        ("bet accept 1", "already accepted"),
        ("bet accept 2", "resolved"),
        ("bet cancel 1", "resolved"),
        ("bet accept 9", "no bet 9"),
        ("settle Sam -1", "above zero"),
        ("settle Nobody", "Nobody"),
        ("people rename me Ana", "always"),
    ],
)
def test_refusals(cli, path, agreed, arguments, cause):
    cli("bet", "offer", 1)
    cli("resolve", 1, "yes")
    cli("add", "Open: 60%")
    before = content(path)
    assert cause in cli.refusal(*arguments.split())
    assert content(path) == before


def test_says_is_always_the_other_persons_forecast(cli):
    cli("add", "It ships: 40%")
    assert "who the bet is with" in cli.refusal("bet", "offer", 1, "--says", "80%")
    assert "several people" in cli.refusal("bet", "offer", 1, "--to", "Ben,Dev")
    bet = cli("bet", "offer", 1, "--from", "Dev", "--to", "me", "--says", "80%")
    assert (bet["yes"]["who"], bet["no"]["who"], bet["price"]) == ("Dev", "me", 0.6)
    said = [(made["who"], made["probability"]) for made in cli("show", 1)["forecasts"]]
    assert said == [("me", 0.4), ("Dev", 0.8)]


@pytest.mark.parametrize(
    ("belief", "options", "stakes"),
    [
        ("55%", "--stake 1 --unit beer", (1, 1)),
        ("55%", "--unit beers", (1, 1)),
        ("75%", "--unit coffee", (3, 1)),
        ("90%", "--stake 1 --unit beer", (9, 1)),
        ("70%", "--stake 5 --unit beer", (5, 2)),
        ("70%", "--against 3 --unit beer", (7, 3)),
        ("70%", "--stake $100 --against 20", (100, 20)),
        ("55%", "--stake 1 --unit CHF", (1, 0.82)),
    ],
)
def test_things_are_bet_whole(cli, belief, options, stakes):
    cli("add", f"It snows: {belief}")
    bet = cli("bet", "offer", 1, "--to", "Ben", *options.split())
    assert (bet["yes"]["stake"], bet["no"]["stake"]) == stakes
    assert bet["price"] == near(stakes[0] / sum(stakes), 2)


def test_an_agreed_bet_has_its_own_date_and_small_print_and_is_not_scored(cli):
    line = "Rents fall by June: my $100 v Ben's $20"
    bet = cli("bet", "add", line, "--at", "2026-03-05", "--terms", "City index", "--arbiter", "Ana")
    assert (bet["status"], bet["question"], bet["price"]) == ("accepted", 1, near(100 / 120))
    for part in ("30 Jun 2026", "Conditions: City index.", "Ana is the arbiter", "5 Mar 2026"):
        assert part in bet["terms"]
    cli("bet", "add", "--on", 1, "--yes", "ben=5 USD", "--no", "Ana=10")
    cli("resolve", 1, "no")
    assert owed(cli) == [("Ben", "Ana", 5, "$"), ("me", "Ben", 100, "$")]
    assert (cli("show", 1)["forecasts"], cli("score")["n"]) == ([], 0)
    assert "dated before" in cli.refusal("bet", "add", "--on", 1, "--yes", "me=1", "--no", "Al=1")


def test_add_takes_bets_too_and_the_review_asks_for_no_forecast(cli, piped):
    assert "Ana pays me €10" in cli.text("add", "I bet Ana €10 that the ferry runs")
    piped("It rains 70%\nBen bets me a beer that it snows\n")
    assert "1 prediction and 1 bet" in cli.text("add", "-")
    assert (len(cli("bet", "list")), cli("review")) == (2, [])
    assert "Who lays the odds" in cli.refusal("bet", "add", "I bet Al $6 at 4/6 that City win")


def test_a_group_settles_in_few_payments_and_a_changed_outcome_is_owed_back(cli):
    for line in ("Ben bets Ana $10 that A", "Cy bets Ben $10 that B", "I bet Cy $4 that C"):
        cli("bet", "add", line)
    cli("resolve", "1-3", "yes")
    few = [("Ana", "Cy", 6, "$"), ("Ana", "me", 4, "$")]
    assert [tuple(debt.values()) for debt in cli("ledger", "--simplify")] == few
    before = owed(cli)
    assert "Ana paid Cy $6 and Ana paid you $4" in cli.text("settle", "--all", "--at", "yesterday")
    assert owed(cli) == []
    cli("resolve", 1, "no")
    assert owed(cli) == [("Ben", "Ana", 20, "$")]
    cli("undo")
    cli("undo")
    assert owed(cli) == before


def test_a_forgiven_debt_is_never_owed_back(cli):
    cli("bet", "add", "I bet Ana $10 that it rains")
    cli("resolve", 1, "yes")
    assert "you forgave Ana $4" in cli.text("settle", "Ana", 4, "--forgive")
    assert owed(cli) == [("Ana", "me", 6, "$")]
    cli("resolve", 1, "no")
    assert owed(cli) == [("me", "Ana", 10, "$")]
    cli("resolve", 1, "void")
    assert owed(cli) == []


def test_resolving_says_that_an_offer_lapsed(cli):
    cli("add", "It snows: 70%")
    cli("bet", "offer", 1, "--to", "Ben")
    assert "lapsed: the offer of bet 1" in cli.text("resolve", 1, "no")
