"""`/api/v1`, for programs and for the table's own page."""
