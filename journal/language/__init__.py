"""The table language: a typed line cut into words, and what each word may mean."""
