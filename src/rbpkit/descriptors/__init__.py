"""What CRBPSA reads in place of letters. No descriptor ever sees a label."""
