"""A rulepack's expressions: checked once, compiled to closures, and run on a budget."""
