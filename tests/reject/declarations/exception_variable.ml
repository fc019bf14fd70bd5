exception Holds of 'a
