"""Tables of events, actions, script steps and quirks, and the stand-in rules."""
