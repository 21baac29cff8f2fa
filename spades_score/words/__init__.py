"""The rules, a hand and a correction as sentences. Pure."""
