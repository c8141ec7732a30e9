"""Speed, memory and accuracy figures, as ratios within one run."""
