# says: expected the end of the output, got 0
print(3, 0)
