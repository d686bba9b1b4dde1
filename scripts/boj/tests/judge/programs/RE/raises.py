# says: ZeroDivisionError
print(3 // 0)
