# filled in with the referee's sources
