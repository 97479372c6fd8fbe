"""Runs of words that the rules of more than one reader use."""

DATE_KINDS = ("DATE", "DURATION", "MONTH", "WEEKDAY", "YEAR", "ORDINAL")
ANY_DATE = "(DATE|MONTH|WEEKDAY|YEAR|ORDINAL|SHORT_DATE)"
_TIME_UNIT = "(day|week~|fortnight|month~|quarter|year|decade)"
# A length of time: "3 days", "a week", "half a year".
GAP = f"(DURATION|(a|another|half a|a couple of?) {_TIME_UNIT} (and a half)?)"
TIME_OF_DAY = "(CLOCK|noon|midnight|END_OF_DAY|market? close)"
BECAUSE = "(because [!of]|bc|b / c|cuz|coz|cos|(reason|reasoning|why|note) :)"
I_AM = "(i ('m|am|feel)|im)"
I_WOULD = "(i ('d|would|should|'ll|'m|am)?|id|im)"
ABOUT = (
    "(~|≈|about|around|roughly|approximately|approx .?|like|only|just|maybe|probably|prob|perhaps)"
)
# Whoever might be a person: "Sam", "Dr. Mary Ann", "my wife", "the weather app".
PERSON = "(MENTION|(my|our|the) TERM TERM?|((dr|mr|mrs) .)? (TERM|NAME) ((TERM|HYPHEN NAME))?)"
BEST_GUESS = (
    "(((best guess|best|most likely|median|probably|prob|likely|p50) (is|:)?) (about|around|~)?)"
)
# Words after a percentage, and before one, that show it to be a measurement.
MEASURED = (
    "(of|off|or|either|and|more|less|higher|lower|up|down|above|below|faster|complete|done|full|per|yoy"
    "|raise|increase|growth|drop|cut|discount|tariff~|tax|interest|inflation|uptime)"
)
CHANGE = (
    "(hit~|reach~|exceed~|rise~|fall~|grow~|drop~|gain~|lose~|top~|jump~|climb~|increase~|get~"
    "|score~|poll~|cut~|raise~|lift~|beat~|save~|reduce~|improve~|crash~"
    "|decrease~|decline~|shrink~|surge~|plunge~|soar~|spike~|dip~|tank~|slide~|rally|rallies"
    "|average~|return~|yield~|stay~|remain~|cross~|add~|pay~|charge~|tip~|need~)"
)
MEASURING = (
    f"({CHANGE}|BOUND|PLUS|plus|minus|±|~|above|below|over|under|than|least|most|to|by|at|of|up|down|from"
    "|with|within|between|and|for|is|'s|are|was|be|a|an|the|about|around|roughly|only|just|still|almost|nearly"
    "|another|turnout|growth|margin|rate|share|unemployment|cpi|gdp|churn|retention"
    "|conversion|accuracy|coverage|approval|battery)"
)
