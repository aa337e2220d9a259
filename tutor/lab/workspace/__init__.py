"""What a user of the browser lab keeps: comparisons with their files, and spaces to explore."""
