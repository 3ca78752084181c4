"""The do-nothing pipeline: the least that a stored, locked and answered move can cost on this stack."""
