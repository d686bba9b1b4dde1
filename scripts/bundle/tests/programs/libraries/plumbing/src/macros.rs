macro_rules! conditional {
    ($condition:meta, $item:item) => {
        #[$condition]
        $item
    };
}
