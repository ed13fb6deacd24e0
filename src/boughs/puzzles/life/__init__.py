"""Life backwards: which boards turn into this one?"""
