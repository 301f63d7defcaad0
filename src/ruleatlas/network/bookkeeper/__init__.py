"""The bookkeeper: proved game records, the ratings that follow from them, and who serves which ruleset."""
