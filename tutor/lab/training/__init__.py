"""Training the judge behind the `semantic` matcher. Only `tutor train` needs PyTorch."""
