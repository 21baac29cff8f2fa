"""Any rules, for Hypothesis."""

from hypothesis import strategies as st

from tests.twins import any_rules

rule_sets = st.randoms(use_true_random=True).map(any_rules)
