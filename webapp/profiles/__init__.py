"""Everything of one player across the other subjects: to show, bring, download or erase."""
