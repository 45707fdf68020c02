from fleethub.cli import main

main()
