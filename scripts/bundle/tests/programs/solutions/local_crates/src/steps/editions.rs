pub fn run() {
    of_2018::run();
    of_2021::run();
    of_2024::run();
}
