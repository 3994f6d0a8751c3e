"""Asks what to bid with one hand, beside one ally, against a Director with four dice."""

import dicecup

advice = dicecup.advise("g6 g3 g3 g1 b4 b2", director=4, allies=["3/2/0"], intent="good")

print("Bid", *advice.suggested)
print(advice.reason)
for bid in advice.bids[:3]:
    print(*bid.dice, f"({bid.kind} {bid.total}) beats the Director {bid.win:.0%} of the time")

try:
    dicecup.advise("g7 g1", director=4)
except dicecup.InputError as error:
    print(error)
