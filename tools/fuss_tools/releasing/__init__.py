"""`make release`: everything that is handed out, in one folder."""
