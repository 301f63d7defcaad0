"""What the judged sports share: panels, performances, scores and ballots."""
