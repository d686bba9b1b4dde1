// says: main
int answer = 3;
