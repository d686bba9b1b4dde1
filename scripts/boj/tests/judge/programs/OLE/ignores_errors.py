import os

while True:
    try:
        os.write(1, b"3" * 65536)
    except OSError:
        pass
