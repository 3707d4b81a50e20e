"""What each page computes: plain values in, plain arrays out."""
