"""All reading of users' text: predictions, bets, dates, replies, verdicts and options.

`lexing` cuts text into tokens and runs rules over them. Each subject picks the likeliest reading
from its rules' matches, and turns whatever that leaves unexplained into a doubt.
"""
