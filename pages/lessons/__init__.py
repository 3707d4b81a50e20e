"""What only one page uses: its pictures, its parts, and the script that it downloads."""
