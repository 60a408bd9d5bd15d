# So few comments give the model little to be sure of. The default is 0.8.
minConfidence: 0.5
