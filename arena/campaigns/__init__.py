"""Campaigns: many hypotheses for one problem, taken through the stages to a ranked shortlist."""
