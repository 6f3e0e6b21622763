photogroveData([["7bcf592dcdcc63d7",24,0,""],["42b7bdb8009545d7",45,0,""],["32f306972cdbb72a",59,0,""],["1aac9cbdb1be7887",72,0,""]])
