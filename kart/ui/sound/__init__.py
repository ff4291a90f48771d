"""Sound. All of it is computed: there are no sound files."""
