photogroveData([["27a3cba19b8b2ecc",0],["64e546da5b053cad",111],["7a9e7b642448ac49",66],["853dd0d2d3a628de",150],["b2418687c5da04e3",23],["bf7cad0e9c03f724",180]])
