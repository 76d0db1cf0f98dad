"""Starting, stopping and following a campaign."""
