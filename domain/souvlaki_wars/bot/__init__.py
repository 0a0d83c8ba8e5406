"""The `standard` bot. It weighs what each move does to the lines, and never searches."""
