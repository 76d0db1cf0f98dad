"""What leaves the ledger as a file: HTML reports, the chart of scores, and exports."""
