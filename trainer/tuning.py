"""The referee's numbers that are set by hand; scripts/fit/ fits the rest. docs/referee.md says how these were chosen.

A change to any above "The end of a call" changes what the scorer is given, which must then be fitted again.
"""

# Segments
LEAST_VOICE = 0.1  # the detector's chance that opens one
GAP_MS = 300  # that ends one

# The engine's graph. Costs are in nats: what costs 1 more is e times less likely.
ENGINE_PEAK_DB, AMONG_TALK_DB = -21.0, 10.0  # the loudest syllable's level for the engine, and how much less in talk
WORD_COST, SLIP_COST, FALSE_START_COST, FILLER_COST, NOISE_COST = 0.5, 2.6, 2.7, 4.0, 3.5
BROKEN_OFF_COST = 2.5  # of a false start that its word has not followed yet
OTHER_COST, OTHER_PHONE_COST = 6.6, 2.0

# The end of a call
FADED_DB, FADING_MS_PER_DB = 33, 5  # a word is over so far under its peak; later for what the room hides of that
QUIET_MS = 150  # after a sure call: longer than the gap in a quick "pink, blue"
CUT_OFF_ODDS = 0.08  # that the call was still to come, at which the turn ends all the same
PAUSE_MS, STUMBLE_PAUSE_MS = 360, 70  # so much more silence makes those odds e times smaller
PATIENT_MS = 900  # for a player whose stutters are forgiven

# The judge
ACCEPT_OVER, BLAME_UNDER = 0.25, 0.04  # the chance that the call was right
RUNNER_UP_OVER, OTHER_OHS_OVER = 0.3, 0.34  # the same, though another reading, or number of Ohs, is likelier
SILENCE_OVER = 0.75  # the chance that nothing was said
LONE_OH_OVER = 0.985  # that it was an Oh, where none is due and no word follows
STUTTER_UNDER = 0.2  # for a stumble before the right word, of which the scorer was shown few
MISHEARD_SHARE = 0.06  # of the chance that another last word was misheard, so much counts toward the right one
