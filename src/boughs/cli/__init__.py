"""The command line. It imports a puzzle or a verb only when that is asked for."""
