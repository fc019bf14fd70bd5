let greeting = “hello”
