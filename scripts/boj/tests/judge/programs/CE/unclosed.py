# says: unclosed.py
print(3
