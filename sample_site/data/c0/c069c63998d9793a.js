photogroveData(["2c25b6b9a7f09e18"])
