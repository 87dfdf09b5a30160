"""Take-away games such as Nim and Wythoff, solved exactly, with their laws found and proved.

>>> import jianshi
>>> jianshi.Game("wythoff").solve(3, 5).outcome
'P'
"""

from ._families import hexadecimal_codes, octal_codes, parameter_grid, subtraction_sets
from ._game import Game, Position
from ._misere import Genus, Quotient
from ._native import VERSION, BadInput, Rejected, Undecided
from ._numerals import decode, numeral
from ._results import Guess, Move, Period, Picture, Solution, Verdict, check
from ._rows import Survey, read_survey
from ._survey import survey
from ._table import Table
from ._text import set_language

__version__ = VERSION

__all__ = [
    "BadInput",
    "Game",
    "Genus",
    "Guess",
    "Move",
    "Period",
    "Picture",
    "Position",
    "Quotient",
    "Rejected",
    "Solution",
    "Survey",
    "Table",
    "Undecided",
    "Verdict",
    "check",
    "decode",
    "hexadecimal_codes",
    "numeral",
    "octal_codes",
    "parameter_grid",
    "read_survey",
    "set_language",
    "subtraction_sets",
    "survey",
]

# A pickle names the module of each class, and only this one is promised to stay.
for _name in __all__:
    globals()[_name].__module__ = __name__
