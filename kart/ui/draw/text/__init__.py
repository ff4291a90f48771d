"""Laying out a line in any script. Text that Inter covers loads none of the libraries for it."""
