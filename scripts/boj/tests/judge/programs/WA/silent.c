// says: expected 3, got the end of the output
int main(void) {}
