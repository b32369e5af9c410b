from wuzi.cli import main

main()
