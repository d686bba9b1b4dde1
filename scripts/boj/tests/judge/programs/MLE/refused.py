# says: MemoryError
print(len([0] * 2**58))
