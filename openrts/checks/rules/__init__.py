"""One rule a module, which gives the rule its name.

The docstring is a summary and then the explanation. `SEVERITY` and `FIX` are what a finding has unless it says
otherwise. `EXAMPLE` is a diff that the tests run both ways. `find(survey)` yields each `Problem`, or a `Gap`.
"""
