"""Sports that a panel of judges decides, by marks, places or votes."""
