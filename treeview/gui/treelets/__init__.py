"""The derivation of treelet transfer, on the trees and in a panel."""
