; No patterns yet.
