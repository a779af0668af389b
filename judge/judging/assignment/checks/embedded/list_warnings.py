"""Compiles each file that is named, and prints Python's warnings as a C compiler would."""
import sys
import warnings

for name in sys.argv[1:]:
    with warnings.catch_warnings(record=True) as caught, open(name, "rb") as source:
        warnings.simplefilter("always")
        try:
            compile(source.read(), name, "exec", dont_inherit=True)
        except SyntaxError as error:
            print(f"{name}:{error.lineno or 1}: warning: {error.msg}")
    for warning in caught:
        if issubclass(warning.category, (SyntaxWarning, DeprecationWarning)):
            print(f"{name}:{warning.lineno}: warning: {warning.message}")
